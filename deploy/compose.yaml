# Two servers on PostgreSQL and Redis, on the host's ports 8000 and 8001, for its nginx to balance.
# Put XMAS_URL, POSTGRES_PASSWORD (letters and digits) and any other settings in deploy/.env, then:
#   docker compose -f deploy/compose.yaml up --build --detach
name: xmas

x-server: &server
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file: .env
  environment:
    DATABASE_URL: postgres://xmas:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/xmas
    REDIS_URL: redis://redis:6379/0
    XMAS_TRUSTED_PROXIES: 172.28.25.1 # the host, as the containers see it
  volumes:
    - data:/data # shared, because the servers must have the same keys
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started
  init: true
  restart: unless-stopped
  stop_grace_period: 70s

services:
  one:
    <<: *server
    ports: ["127.0.0.1:8000:8000"]
  two:
    <<: *server
    ports: ["127.0.0.1:8001:8000"]
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: xmas
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "xmas"]
      interval: 2s
      retries: 30
    restart: unless-stopped
  redis:
    image: redis:7
    command: ["redis-server", "--save", ""] # it carries messages, and holds nothing worth keeping
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 172.28.25.0/24
          gateway: 172.28.25.1

volumes:
  data:
  postgres:
