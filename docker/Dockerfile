# From the checkout's root: docker build -f docker/Dockerfile -t phalanx .

FROM debian:12-slim AS build
WORKDIR /src
# The packages get a layer of their own, which outlives changes to the source.
COPY dev ./
RUN ./dev install
COPY . ./
RUN ./dev build && cmake --install build --component runtime --prefix /runtime --strip

FROM debian:12-slim
# The health check uses curl, whose library the webhook needs anyway.
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates curl \
      libhwy1 liblua5.4-0 libprometheus-cpp-core1.0 libpugixml1v5 libsodium23 libspdlog1.10 \
      libspng0 libssl3 libtomlplusplus3 libzstd1 zlib1g \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --user-group --home-dir /data phalanx \
 && install -d -o phalanx -g phalanx /data
COPY --from=build /runtime/ /usr/
ENV PHALANX_LISTEN=0.0.0.0:7777 PHALANX_HTTP=0.0.0.0:7778
EXPOSE 7777 7778
USER 10001:10001
VOLUME /data
WORKDIR /data
HEALTHCHECK --interval=5s --timeout=3s --start-period=30s \
  CMD curl -fsS --noproxy '*' --max-time 2 "http://127.0.0.1:${PHALANX_HTTP##*:}/healthz" || exit 1
ENTRYPOINT ["phalanxd"]
