services:
  elobot:
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    environment: # from .env
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN in .env}
      ELOBOT_WEB_URL: ${ELOBOT_WEB_URL:-}
    # For the web pages, behind a reverse proxy:
    # ports: ["127.0.0.1:8080:8080"]
    ulimits:
      nofile: 8192
    volumes:
      - elobot:/data

volumes:
  elobot:
    name: elobot
