# Several processes on PostgreSQL, behind a proxy that gets its own certificate.
# Use it in place of compose.yaml; docs/hosting.md lists the variables for .env.
name: podium

services:
  podium:
    extends: { file: compose.yaml, service: podium }
    deploy:
      replicas: 2
    environment:
      PODIUM_DATABASE: postgres://podium@postgres/podium?sslmode=disable
      PGPASSWORD: ${POSTGRES_PASSWORD:?put a new password in deploy/.env}
      PODIUM_LISTEN: ":8080"
      DISCORD_PUBLIC_KEY: ${DISCORD_PUBLIC_KEY:?put the application's public key in deploy/.env}
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: podium
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=podium]
      interval: 5s

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    configs:
      - { source: caddyfile, target: /etc/caddy/Caddyfile }
    volumes:
      - certificates:/data

configs:
  caddyfile:
    # Only /interactions is public; /metrics and /healthz stay inside.
    content: |
      ${PODIUM_DOMAIN:?put this machine's public name in deploy/.env} {
        handle /interactions {
          reverse_proxy {
            dynamic a podium 8080 {
              refresh 5s
            }
            lb_policy round_robin
            lb_try_duration 2s
          }
        }
        handle {
          respond 404
        }
      }

volumes:
  data:
  postgres:
  certificates:
