// Reads the installer's script. What netsh makes of these commands shows only on Windows.
import { readFileSync } from 'node:fs';
import { BlockList } from 'node:net';
import { expect, test } from 'vitest';

const script = readFileSync('build/installer.nsh', 'utf8').replace(/\\\r?\n\s*/g, '');
const defined = new Map([...script.matchAll(/^!define (\w+) (["'])(.*)\2/gm)].map(([, name, , text]) => [name, text]));

/** A macro's netsh commands in order, each as its verb and its settings. */
function firewallCommands(macro: string) {
  const [body] = script.split(new RegExp(`^!macro ${macro}$`, 'm'))[1].split('!macroend');
  return [...body.matchAll(/\$\{FIREWALL\} (\w+) rule (.*)'/g)].map(([, verb, rest]) => {
    const filled = rest.replace(/\$\{(\w+)\}/g, (whole, name) => defined.get(name) ?? whole);
    const settings = [...filled.matchAll(/(\w+)=(?:"([^"]*)"|(\S+))/g)].map(([, key, a, b]) => [key, a ?? b]);
    return { verb, ...Object.fromEntries(settings) };
  });
}

const name = 'toolcrib workshop';
const program = '$INSTDIR\\${APP_EXECUTABLE_FILENAME}';

test("the firewall rule admits the workshop's private addresses, and none of the internet's", () => {
  const { remoteip, ...rule } = firewallCommands('allowThroughFirewall').find(({ verb }) => verb === 'add');
  expect(rule).toEqual({ verb: 'add', name, program, dir: 'in', action: 'allow', protocol: 'tcp', profile: 'any' });

  const [local, ...ranges] = remoteip.split(',');
  expect(local).toBe('localsubnet');
  const admitted = new BlockList();
  for (const [address, bits] of ranges.map((range) => range.split('/'))) admitted.addSubnet(address, Number(bits));
  const inside = ['10.0.0.0', '10.255.255.255', '172.16.0.0', '172.31.255.255', '192.168.0.0', '192.168.255.255'];
  const outside = ['9.255.255.255', '11.0.0.0', '172.15.255.255', '172.32.0.0', '192.167.255.255', '192.169.0.0'];
  expect([...inside, ...outside].filter((address) => admitted.check(address))).toEqual(inside);
});

test("an upgrade changes only the rule's program, and no rule of another program is ever deleted", () => {
  expect(firewallCommands('allowThroughFirewall').slice(0, -1)).toEqual([
    { verb: 'set', name, program },
    { verb: 'delete', name: 'all', dir: 'in', program },
  ]);
  expect(firewallCommands('customUnInstall')).toEqual([{ verb: 'delete', name, program }]);
});
