name: croupier

services:
  croupier:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    environment:
      # Passed on if it is set. Otherwise the token that `setup` saved is used.
      - DISCORD_TOKEN
    volumes:
      - data:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL

volumes:
  data:
