# Bearpit on PostgreSQL and Redis, for a tunnel or proxy on the same machine. See docs/hosting.md.
name: bearpit

services:
  bearpit:
    build: .
    restart: unless-stopped
    ports:
      - "127.0.0.1:8000:8000"
    environment:
      BEARPIT_PUBLIC_URL: ${BEARPIT_PUBLIC_URL:?set it in .env to the address that friends open}
      DATABASE_URL: postgresql://bearpit@postgres:5432/bearpit
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
      REDIS_URL: redis://redis:6379/0
      TZ: ${TZ:-UTC}
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_started

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: bearpit
      POSTGRES_DB: bearpit
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "bearpit"]
      interval: 5s
      start_period: 60s

  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]  # nothing in it needs saving

volumes:
  data:
  database:
