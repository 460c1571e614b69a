FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/elobot uv sync --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.11-slim
COPY --from=build /opt/elobot /opt/elobot
RUN useradd --system --create-home --home-dir /data elobot
USER elobot
WORKDIR /data
ENV PATH=/opt/elobot/bin:$PATH ELOBOT_DATABASE=/data/elobot.db
# Used only with ELOBOT_WEB_URL. A published port can't reach the container's loopback.
ENV ELOBOT_WEB_BIND=0.0.0.0:8080
VOLUME /data
ENTRYPOINT ["elobot"]
CMD ["run"]
