FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags="-s -w" -o /image/usr/bin/podium ./cmd/podium
RUN install -D -m 644 /etc/ssl/certs/ca-certificates.crt /image/etc/ssl/certs/ca-certificates.crt \
 && install -d /volume/data

# The binary carries its own time zones and fonts.
FROM scratch
COPY --from=build /image/ /
COPY --from=build --chown=65532:65532 /volume/ /
USER 65532:65532
WORKDIR /data
VOLUME /data
ENTRYPOINT ["/usr/bin/podium"]
CMD ["serve"]
