FROM rust:1-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo install --locked --path . --root /installed

FROM debian:bookworm-slim
RUN useradd --system --home-dir /data --create-home dragon-dice
COPY --from=build /installed/bin/dragon-dice-bot /usr/local/bin/
COPY LICENSE LICENSE-FONT /usr/share/doc/dragon-dice-bot/
USER dragon-dice
WORKDIR /data
VOLUME /data
# A container's own loopback cannot be reached from outside it.
ENV DRAGON_DICE_STATUS_ADDRESS=0.0.0.0:9100
EXPOSE 9100
ENTRYPOINT ["dragon-dice-bot"]
