# Untested: it has not been built. See docs/deployment.md.
FROM python:3.11-slim AS build
WORKDIR /source
RUN python -m venv /opt/assistant
ENV PATH=/opt/assistant/bin:$PATH
COPY pyproject.toml constraints.txt README.md ./
COPY qwen_assistant qwen_assistant
COPY sample_db sample_db
COPY tools tools
# On Linux, torch brings several GB of CUDA libraries. To do without, give the address of PyTorch's CPU index.
ARG TORCH_INDEX=""
RUN if [ -n "$TORCH_INDEX" ]; then pip install --no-cache-dir -c constraints.txt --index-url "$TORCH_INDEX" torch; fi \
    && pip install --no-cache-dir -c constraints.txt .

FROM python:3.11-slim
# llama.cpp needs OpenMP.
RUN apt-get update && apt-get install --yes --no-install-recommends libgomp1 && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 assistant && install -d -o assistant /data
COPY --from=build /opt/assistant /opt/assistant
ENV PATH=/opt/assistant/bin:$PATH \
    QWEN_ASSISTANT_HOME=/data/assistant \
    HF_HOME=/data/models \
    QWEN_ASSISTANT_AUTHENTICATION=true
USER assistant
WORKDIR /data
VOLUME /data
EXPOSE 8084
HEALTHCHECK --start-period=2m \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8084); c.request('GET', '/health'); assert c.getresponse().status == 200"]
ENTRYPOINT ["qwen-assistant"]
CMD ["serve", "--host", "0.0.0.0"]
