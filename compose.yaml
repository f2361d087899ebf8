# Two replicas behind nginx, with PostgreSQL as their store. Untested: it has not been run. See docs/deployment.md.
services:
  assistant:
    build: .
    command: [serve, --host, 0.0.0.0, --project, "${PROJECT:-highway}"]
    deploy:
      replicas: 2
    environment:
      QWEN_ASSISTANT_STORE_URL: postgresql://assistant@store/assistant
      QWEN_ASSISTANT_STORE_PASSWORD: ${QWEN_ASSISTANT_STORE_PASSWORD:?Put a password for the store in .env}
      # Not the embedded model, of which each replica would run a copy.
      QWEN_ASSISTANT_MODEL: ${QWEN_ASSISTANT_MODEL:-none}
      QWEN_ASSISTANT_BASE_URL:
      QWEN_ASSISTANT_API_KEY:
      QWEN_ASSISTANT_JWT_SECRET:
      QWEN_ASSISTANT_CORS_ORIGINS:
      QWEN_ASSISTANT_DATABASE_PASSWORD:
      DASHSCOPE_API_KEY:
      DASHSCOPE_REGION:
      DASHSCOPE_WORKSPACE:
      OPENWEATHER_API_KEY:
      OPEN_METEO_API_KEY:
    volumes:
      - data:/data
      # Your own project, with PROJECT=/project. Only its owner can read it, so that must be the image's user, id 1000:
      # - ./shop:/project
    depends_on:
      store:
        condition: service_healthy
    # Longer than server.shutdown_seconds.
    stop_grace_period: 30s
    restart: unless-stopped

  store:
    image: postgres:17
    environment:
      POSTGRES_USER: assistant
      POSTGRES_PASSWORD: ${QWEN_ASSISTANT_STORE_PASSWORD:?Put a password for the store in .env}
    volumes:
      - store:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, assistant]
      interval: 2s
      retries: 30
    restart: unless-stopped

  proxy:
    image: nginx:1.28
    ports:
      - 127.0.0.1:8084:8084
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro
    depends_on:
      assistant:
        condition: service_healthy
    restart: unless-stopped

volumes:
  data:
  store:
