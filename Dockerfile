# Debian 12 with Node 20.19 or later.
ARG BASE=node:24-bookworm-slim

FROM $BASE AS build
WORKDIR /build
COPY . .
RUN node scripts/setup.mjs --build-only && npm pack --ignore-scripts --silent

FROM $BASE
# puppeteer for its own Chrome, or debian for Debian's Chromium.
ARG BROWSER=puppeteer
ENV PUPPETEER_CACHE_DIR=/opt/browsers
WORKDIR /opt/vibelens
COPY --from=build /build/vibelens-puppeteer-*.tgz /tmp/vibelens.tgz

RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates tini \
    fonts-liberation fonts-noto-cjk fonts-noto-color-emoji \
  && npm install --prefix . --ignore-scripts /tmp/vibelens.tgz \
  && case "$BROWSER" in \
    puppeteer) apt-get install -y --no-install-recommends unzip \
        libasound2 libatk-bridge2.0-0 libatk1.0-0 libatspi2.0-0 libcairo2 libcups2 libdbus-1-3 libdrm2 libexpat1 libgbm1 \
        libglib2.0-0 libnspr4 libnss3 libpango-1.0-0 libudev1 libx11-6 libxcb1 libxcomposite1 libxdamage1 libxext6 \
        libxfixes3 libxkbcommon0 libxrandr2 \
      && npx puppeteer browsers install chrome-headless-shell ;; \
    debian) apt-get install -y --no-install-recommends chromium-headless-shell ;; \
    *) echo "BROWSER is $BROWSER. Give puppeteer or debian." >&2 && exit 1 ;; \
  esac \
  && ln -s /opt/vibelens/node_modules/.bin/vibelens /usr/local/bin/vibelens \
  && vibelens doctor \
  && install -d -o 1000 -g 1000 /project /home/node \
  && rm -rf /var/lib/apt/lists/* /tmp/* /root/.npm

ENV HOME=/home/node
# By number, so that an orchestrator can tell that it is not root.
USER 1000:1000
WORKDIR /project
# Chrome's children are orphaned when it is killed, and only an init process reaps them.
ENTRYPOINT ["tini", "--", "vibelens"]
