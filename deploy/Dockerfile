# From the top of the checkout: docker build -f deploy/Dockerfile -t tiebreak .

FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY . .
# Packing installs the packages and builds.
RUN npm pack --pack-destination /tmp
WORKDIR /opt/tiebreak
RUN npm install --prefix . --ignore-scripts --no-audit --no-fund /tmp/tiebreak-review-*.tgz

FROM node:22-bookworm-slim
# Without a font, the text in an SVG image is drawn as empty boxes.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fontconfig fonts-dejavu-core \
    && rm -rf /var/lib/apt/lists/*
RUN install -d -o node -g node /srv/batches /var/lib/tiebreak
COPY --from=build /opt/tiebreak /opt/tiebreak
ENV PATH=/opt/tiebreak/node_modules/.bin:$PATH \
    TIEBREAK_DIRS=/srv/batches \
    TIEBREAK_DATA=/var/lib/tiebreak \
    TIEBREAK_HOST=0.0.0.0 \
    TIEBREAK_PORT=4180 \
    TIEBREAK_TEAM=true
USER node
VOLUME ["/srv/batches", "/var/lib/tiebreak"]
EXPOSE 4180
HEALTHCHECK --start-period=60s --timeout=10s \
    CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.TIEBREAK_PORT}/api/v1/ready`).then((answer) => process.exit(answer.ok ? 0 : 1))"]
ENTRYPOINT ["tiebreak"]
CMD ["serve"]
