# TimescaleDB for this computer alone:
#   export POSTGRES_PASSWORD=...        letters and digits; keep it for next time
#   docker compose up -d
#   export DATABASE_URL=postgresql://healthqa:$POSTGRES_PASSWORD@127.0.0.1:5433/healthqa
services:
  database:
    image: timescale/timescaledb:2.29.2-pg17
    restart: unless-stopped
    environment:
      POSTGRES_USER: healthqa
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to a password of your own}
      POSTGRES_INITDB_ARGS: --locale=C --encoding=UTF8
      TIMESCALEDB_TELEMETRY: "off"
    # A failed statement's text and details could hold health values.
    command: postgres -c jit=off -c log_min_error_statement=panic -c log_error_verbosity=terse
    ports:
      - 127.0.0.1:5433:5432
    volumes:
      - data:/var/lib/postgresql/data

volumes:
  data:
