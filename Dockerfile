FROM python:3.14-slim

COPY . /src
RUN pip install --no-cache-dir --constraint /src/requirements.lock /src
RUN useradd --uid 1000 bearpit && install --directory --owner bearpit --mode 700 /data

USER bearpit
ENV BEARPIT_DATA=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["bearpit"]
CMD ["serve", "--host", "0.0.0.0"]
