# From the checkout's root: docker build -f docker/Dockerfile -t phalanx .

FROM debian:12-slim AS build
WORKDIR /src
# The packages get a layer of their own, which outlives changes to the source.
COPY dev ./
RUN ./dev install
COPY . ./
RUN ./dev build && strip build/bin/phalanxd build/bin/phalanx

FROM debian:12-slim
RUN apt-get update \
 && apt-get install -y --no-install-recommends \
      libhwy1 libprometheus-cpp-core1.0 libspdlog1.10 libtomlplusplus3 libzstd1 \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --user-group --create-home --home-dir /data phalanx
COPY --from=build /src/build/bin/ /usr/local/bin/
COPY --from=build /src/config/scenarios/ /usr/share/phalanx/scenarios/
USER 10001:10001
WORKDIR /data
EXPOSE 7777 7778
# Arguments after the image's name are added to these.
ENTRYPOINT ["phalanxd", "--listen", "0.0.0.0:7777", "--http", "0.0.0.0:7778"]
