FROM node:24-bookworm-slim AS build
WORKDIR /build
COPY . .
RUN node scripts/setup.mjs --build-only && npm pack --ignore-scripts --silent

FROM node:24-bookworm-slim
ENV PUPPETEER_CACHE_DIR=/opt/browsers
WORKDIR /opt/vibelens
COPY --from=build /build/vibelens-puppeteer-*.tgz /tmp/vibelens.tgz

RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates tini unzip \
    fonts-liberation fonts-noto-cjk fonts-noto-color-emoji \
    libasound2 libatk-bridge2.0-0 libatk1.0-0 libatspi2.0-0 libcairo2 libcups2 libdbus-1-3 libdrm2 libexpat1 libgbm1 \
    libglib2.0-0 libnspr4 libnss3 libpango-1.0-0 libudev1 libx11-6 libxcb1 libxcomposite1 libxdamage1 libxext6 \
    libxfixes3 libxkbcommon0 libxrandr2 \
  && npm install --prefix . --ignore-scripts /tmp/vibelens.tgz \
  && npx puppeteer browsers install chrome-headless-shell \
  && ln -s /opt/vibelens/node_modules/.bin/vibelens /usr/local/bin/vibelens \
  && vibelens doctor \
  && install -d -o node -g node /project \
  && rm -rf /var/lib/apt/lists/* /tmp/* /root/.npm

# The image's `node` user, by number so that an orchestrator can tell that it is not root.
USER 1000:1000
WORKDIR /project
# Chrome's children are orphaned when it is killed, and only an init process reaps them.
ENTRYPOINT ["tini", "--", "vibelens"]
