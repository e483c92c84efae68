# Tiebreak on PostgreSQL, for a proxy on the same machine. Its settings go into the file .env beside this one.
name: tiebreak

services:
  tiebreak:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    init: true
    restart: unless-stopped
    # Requests under way get ten seconds, and pending writes follow them.
    stop_grace_period: 60s
    ports:
      - 127.0.0.1:4180:4180
    env_file: .env
    environment:
      TIEBREAK_PUBLIC_URL: ${TIEBREAK_PUBLIC_URL:?the address at which people reach Tiebreak}
      DATABASE_URL: postgres://tiebreak@database/tiebreak
      # Apart from the URL, where some characters would have to be escaped.
      PGPASSWORD: ${POSTGRES_PASSWORD:?a password for the database}
    volumes:
      # A folder of this machine's, which user 1000 must be able to write; or else a volume for uploads and pushes.
      - ${BATCHES:-batches}:/srv/batches
      - data:/var/lib/tiebreak
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:15-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: tiebreak
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?a password for the database}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that first sets the database up listens on a socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tiebreak]
      interval: 5s
      retries: 20

volumes:
  batches:
  data:
  database:
