# Three nodes, PostgreSQL and a round-robin balancer. Untested: no container engine has run this file.
#   export POSTGRES_PASSWORD=$(openssl rand -hex 16) PUBLIC_URL=http://HOST:8080/
#   docker compose -f deploy/compose.yaml up --build
# Keep the password: the database's volume remembers it.

name: noughts

services:
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: noughts
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password of letters and digits}
    volumes:
      - games:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=noughts]
      interval: 2s
      retries: 30

  node:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    deploy:
      replicas: 3
    depends_on:
      database:
        condition: service_healthy
    environment:
      NOUGHTS_DATABASE: postgres://noughts:${POSTGRES_PASSWORD}@database/noughts
      NOUGHTS_PUBLIC_URL: ${PUBLIC_URL:-http://localhost:8080/}
      NOUGHTS_TRUSTED_PROXY: 172.28.0.0/24

  balancer:
    image: caddy:2
    restart: unless-stopped
    depends_on: [node]
    ports:
      - "8080:8080"
    configs:
      - source: balancer
        target: /etc/caddy/Caddyfile

configs:
  balancer:
    content: |
      :8080 {
        respond /metrics 404
        reverse_proxy {
          dynamic a node 8080 {
            refresh 5s
          }
          lb_policy round_robin
          lb_try_duration 5s
        }
      }

networks:
  default:
    ipam:
      config:
        - subnet: 172.28.0.0/24

volumes:
  games:
