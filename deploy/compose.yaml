# POSTGRES_PASSWORD=$(openssl rand -hex 16) docker compose -f deploy/compose.yaml up
# Keep that password: the database volume remembers it. Put TLS in front, as nginx.conf does.
services:
  yingda:
    build: { context: .., dockerfile: deploy/Dockerfile }
    ports: ["127.0.0.1:8000:8000"]
    environment:
      YINGDA_STORE_URL: postgresql://yingda:${POSTGRES_PASSWORD:?}@postgres/yingda
    volumes: ["models:/cache"]
    depends_on:
      postgres: { condition: service_healthy }
    stop_grace_period: 40s
    restart: unless-stopped

  postgres:
    image: pgvector/pgvector:pg17
    environment:
      POSTGRES_USER: yingda
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "yingda"]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  models:
  database:
