# One process on SQLite. It reads DISCORD_TOKEN from a file called .env in this folder.
name: podium

services:
  podium:
    build: ..
    image: podium
    pull_policy: build
    restart: unless-stopped
    stop_grace_period: 1m
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?put the bot token in deploy/.env}
    volumes:
      - data:/data
    logging:
      driver: local # rotates, so that logs cannot fill the database's disk

volumes:
  data:
