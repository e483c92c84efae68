import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { userInfo } from "node:os";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { findNginx } from "../../lib/tooling/nginx.mjs";

const SHIPPED = path.resolve(import.meta.dirname, "../../deploy/nginx.conf");

export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

/** The shipped file, with other ports and paths, and its second server switched on. Nothing else differs. */
function configured(folder: string, [http, https]: number[], [first, second]: number[]): string {
  return Object.entries({
    "# server 127.0.0.1:4181;": `server 127.0.0.1:${second};`,
    "server 127.0.0.1:4180;": `server 127.0.0.1:${first};`,
    "listen 80;": `listen 127.0.0.1:${http};`,
    "listen 443 ": `listen 127.0.0.1:${https} `,
    "/etc/ssl/tiebreak": folder,
    "/var/log/nginx": folder,
  }).reduce(
    (text, [shipped, ours]) => {
      if (!text.includes(shipped)) throw new Error(`${SHIPPED} no longer has ${shipped}`);
      return text.replaceAll(shipped, ours);
    },
    readFileSync(SHIPPED, "utf8"),
  );
}

/** Starts nginx in a folder of its own, with a new certificate. `ports` are for HTTP and HTTPS. */
export async function startNginx(folder: string, ports: number[], servers: number[]) {
  mkdirSync(folder);
  const file = (name: string) => path.join(folder, name);
  const subject = ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"];
  const files = ["-keyout", file("privkey.pem"), "-out", file("fullchain.pem")];
  execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", ...subject, ...files], { stdio: "ignore" });
  writeFileSync(file("tiebreak.conf"), configured(folder, ports, servers));
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${file(use)};`);
  writeFileSync(
    file("nginx.conf"),
    `daemon off; user ${userInfo().username}; pid ${file("pid")}; events {}
     http { access_log off; gzip on; ${temporary.join(" ")} include ${file("tiebreak.conf")}; }`,
  );
  const nginx = spawn(findNginx()!, ["-c", file("nginx.conf"), "-e", file("error.log")], { stdio: "ignore" });
  const exited = once(nginx, "exit");
  // It writes this once it listens.
  while (!existsSync(file("pid"))) {
    if (nginx.exitCode !== null) throw new Error(`nginx did not start:\n${readFileSync(file("error.log"), "utf8")}`);
    await setTimeout(50);
  }
  return {
    certificate: file("fullchain.pem"),
    logs: () => ["tiebreak.log", "tiebreak-error.log", "error.log"].map((name) => readFileSync(file(name))).join(""),
    stop: () => (nginx.kill(), exited),
  };
}
