"""nginx on loopback, with the configuration that the manual gives."""

from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.services import Service, free_port, need
from vtt.server.bootstrap import ROOT

BUFFERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Nginx(Service):
    def __init__(self):
        self._program = need("nginx")
        super().__init__()
        self.plain_port = free_port()
        self.url = f"https://127.0.0.1:{self.port}"

    def before(self, *servers, changes=None):
        """Only the ports and the certificate's folder differ from deploy/nginx.conf, but for `changes`."""
        site = (ROOT / "deploy/nginx.conf").read_text("utf-8")
        upstream = "server 127.0.0.1:%d fail_timeout=2s;"
        ours = {
            upstream % 8000: "".join(upstream % server.port for server in servers),
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen [::]:80": f"listen [::1]:{self.plain_port}",
            "listen [::]:443": f"listen [::1]:{self.port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/letsencrypt/live/bears.example.org": str(self.folder),
        }
        for given, changed in (ours | (changes or {})).items():
            assert given in site
            site = site.replace(given, changed)
        buffers = "".join(f"{kind}_temp_path {kind};" for kind in BUFFERS)
        # The logs that a system's own nginx.conf would ask for, and that the site has to turn off.
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}\n"
            f"http {{ access_log access.txt; {buffers}\n{site} }}"
        )
        _self_signed(self.folder)
        return self

    @property
    def logs(self):
        return "".join(log.read_text() for log in self.folder.glob("*.txt"))

    def _command(self):
        return [self._program, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]


def _self_signed(folder):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=127.0.0.1")
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(days=1))
    pem = serialization.Encoding.PEM
    (folder / "fullchain.pem").write_bytes(certificate.sign(key, hashes.SHA256()).public_bytes(pem))
    (folder / "privkey.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
