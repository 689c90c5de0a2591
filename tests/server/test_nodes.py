"""Several real processes on one store."""

import asyncio
import os
import signal
import ssl
import subprocess
from pathlib import Path

import httpx
import pytest

from benchmarks.harness import ROOT, Served, free_port
from yingda.protocols.aiui.client import AiuiClient
from yingda.protocols.xiaoyi.client import bearer, system_tls
from yingda.protocols.xiaoyi.phone import Phone

AGENT = "tests.server.agent:assistant"


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    chain, key = tmp_path / "chain.pem", tmp_path / "key.pem"
    subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    make = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *subject, "-out", chain, "-keyout", key]
    subprocess.run(make, check=True, capture_output=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(chain))
    system_tls().load_verify_locations(chain)  # made once a process, perhaps already
    return chain, key


async def until_healthy(url):
    async with asyncio.timeout(60), httpx.AsyncClient(verify=ssl.create_default_context(), trust_env=False) as http:
        while True:
            try:
                return (await http.get(f"{url}/healthz")).raise_for_status()
            except httpx.HTTPError:
                await asyncio.sleep(0.05)


@pytest.fixture
def nginx(servers_dir, tmp_path, certificate):
    """The example configuration, with only its addresses and paths changed."""
    processes = []

    def start(*nodes):
        port = free_port()
        site = (ROOT / "deploy" / "nginx.conf").read_text()
        for old, new in {
            ":8001;": f":{nodes[0].port};",
            ":8002;": f":{nodes[1].port};",
            "listen 443": f"listen 127.0.0.1:{port}",
            "/etc/ssl/yingda": str(tmp_path),
            "/var/log/nginx": str(tmp_path),
        }.items():
            site = site.replace(old, new)
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        whole = f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {scratch}\n{site}}}"
        (tmp_path / "nginx.conf").write_text(whole)
        program = servers_dir / "nginx/usr/sbin/nginx"
        processes.append(subprocess.Popen([program, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]))
        return f"https://127.0.0.1:{port}"

    yield start
    for process in processes:
        process.terminate()
        process.wait()


@pytest.mark.installed
async def test_two_nodes_behind_nginx_carry_a_conversation_past_the_death_of_one(start, postgres_url, nginx, tmp_path):
    nodes = {node.pid: node for node in [start(AGENT, env={"YINGDA_STORE_URL": postgres_url}) for _ in range(2)]}
    url = nginx(*nodes.values())
    await until_healthy(url)
    async with Phone(f"{url}/agent/message", bearer(Served.secret)) as phone:
        await phone.initialize()
        assert {int((await phone.say("你是哪个进程")).text) for _ in range(2)} == set(nodes)

        async with phone.open("慢慢说") as exchange:
            async for _ in exchange:
                if exchange.screen.text:
                    break
            assert await phone.cancel() == "canceled"  # taken, in rotation, by the other node
            assert (await exchange.finish()).state == "canceled"

        await phone.say("后天八点提醒我浇花")
        asker = int((await phone.say("启动水泵")).text.partition("问")[0])
        nodes[asker].stop(signal.SIGKILL)
        assert (await phone.say("确定")).text == "已启动"
        assert "浇花" in (await phone.say("我有哪些提醒")).text

    async with AiuiClient(f"ws{url[4:]}/v3/aiint/sos", Served.appid, Served.key, Served.secret) as speaker:
        assert int((await speaker.turn("你是哪个进程")).reply) in nodes.keys() - {asker}
    assert "authorization" not in "".join(log.read_text() for log in tmp_path.glob("*.log"))


@pytest.mark.installed
async def test_tls_is_served_directly(start, certificate):
    chain, key = map(str, certificate)
    server = start(env={"YINGDA_SERVER_TLS_CERTIFICATE": chain, "YINGDA_SERVER_TLS_KEY": key}, ready=None)
    await until_healthy(f"https://127.0.0.1:{server.port}")
    async with AiuiClient(server.v3.replace("ws", "wss"), server.appid, server.key, server.secret) as speaker:
        assert "星期" in (await speaker.turn("今天星期几")).reply


@pytest.mark.skipif(not Path("/proc").is_dir(), reason="finds the workers through /proc")
async def test_workers_share_a_conversation_and_a_dead_one_is_replaced(start):
    server = start(AGENT, "--workers", "2")

    async def say(text):
        async with Phone(f"{server.url}/agent/message", bearer(server.secret)) as phone:
            phone.session = "one"
            return (await phone.say(text)).text

    asker = int((await say("启动水泵")).partition("问")[0])
    os.kill(asker, signal.SIGKILL)
    assert await say("确定") == "已启动"
    survivor = int(await say("你是哪个进程"))
    os.kill(survivor, signal.SIGKILL)
    replacement = int(await say("你是哪个进程"))
    assert len({asker, survivor, replacement, server.pid}) == 4
    async with httpx.AsyncClient(trust_env=False) as http:
        counted = (await http.get(f"{server.url}/metrics")).text
    assert 'yingda_turns_total{channel="xiaoyi",result="ok"} 4.0' in counted
    assert server.stop() == 0
    assert not Path(f"/proc/{replacement}").exists()
