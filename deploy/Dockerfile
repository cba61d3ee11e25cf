# From the top of the repository: docker build -f deploy/Dockerfile -t xmas .
FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt hatch_build.py README.md ./
COPY games games
COPY templates templates
COPY xmas xmas
RUN python -m venv /opt/xmas \
    && /opt/xmas/bin/pip install --no-cache-dir -c constraints.txt ".[cluster,uvicorn]"

FROM python:3.11-slim
COPY --from=build /opt/xmas /opt/xmas
RUN useradd --system xmas && install -d -o xmas -m 700 /data
USER xmas
ENV PATH=/opt/xmas/bin:$PATH XMAS_DATA_DIR=/data
# Mount a volume at /data. There is no VOLUME line, because Railway refuses to build one.
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import os, urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:%s/healthz' % (os.environ.get('PORT') or 8000))"]
ENTRYPOINT ["xmas"]
CMD ["serve", "--host", "0.0.0.0"]
