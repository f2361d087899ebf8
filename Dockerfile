# Untested: it has not been built. See docs/deployment.md.
FROM python:3.11-slim AS build
WORKDIR /source
RUN python -m venv /opt/assistant
ENV PATH=/opt/assistant/bin:$PATH VIRTUAL_ENV=/opt/assistant
COPY pyproject.toml constraints.txt README.md ./
COPY qwen_assistant qwen_assistant
COPY sample_db sample_db
COPY tools tools
# torch's CPU build, since the usual one brings several GB of CUDA. TORCH_INDEX names another index to take it from.
ARG TORCH_INDEX=""
RUN pip install --no-cache-dir uv \
    && if [ -n "$TORCH_INDEX" ]; then from="--default-index=$TORCH_INDEX"; else from="--torch-backend=cpu"; fi \
    && uv pip install --no-cache --no-deps -c constraints.txt "$from" torch \
    && uv pip install --no-cache --compile-bytecode -c constraints.txt . \
    && pip uninstall --yes uv

FROM python:3.11-slim
# llama.cpp needs OpenMP, and a saved chart a Chinese font.
RUN apt-get update && apt-get install --yes --no-install-recommends libgomp1 fonts-wqy-microhei \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 assistant && install -d -o assistant /data
COPY --from=build /opt/assistant /opt/assistant
ENV PATH=/opt/assistant/bin:$PATH \
    QWEN_ASSISTANT_HOME=/data/assistant \
    HF_HOME=/data/models \
    XDG_CACHE_HOME=/data/cache \
    QWEN_ASSISTANT_AUTHENTICATION=true
USER assistant
WORKDIR /data
VOLUME /data
EXPOSE 8084
HEALTHCHECK --start-period=2m \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8084); c.request('GET', '/health'); assert c.getresponse().status == 200"]
ENTRYPOINT ["qwen-assistant"]
CMD ["serve", "--host", "0.0.0.0"]
