import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { project } from './project.js';

/** A new self-signed certificate for a host name, as `https.createServer` takes it. `file` holds `cert`. */
export async function selfSigned(name) {
  const folder = await project();
  const [keyFile, file] = ['key.pem', 'cert.pem'].map((each) => join(folder, each));
  const request = `req -x509 -newkey rsa:2048 -nodes -subj /CN=${name} -addext subjectAltName=DNS:${name}`;
  await promisify(execFile)('openssl', [...request.split(' '), '-keyout', keyFile, '-out', file]);
  return { key: await readFile(keyFile), cert: await readFile(file), file };
}
