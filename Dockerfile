# Untried: see docs/hosting.md.
FROM python:3.11-bookworm AS build
WORKDIR /opt/escouade
COPY . .
RUN make install && rm -r .tools

FROM python:3.11-slim-bookworm
COPY --from=build /opt/escouade /opt/escouade
RUN useradd --system escouade && install -d -o escouade -m 700 /var/lib/escouade
USER escouade
ENV ESCOUADE_HOME=/var/lib/escouade PATH=/opt/escouade/.venv/bin:$PATH
VOLUME /var/lib/escouade
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["escouade", "serve", "--host", "0.0.0.0"]
