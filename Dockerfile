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
ENTRYPOINT ["dragon-dice-bot"]
