// Notes which permissions the page asks for. An app that is refused one often just looks empty.
import { watch } from './patch.js';

const asked = new Set<string>();

export function watchRefusals(): void {
  const prototypeOf = (name: string) => (Reflect.get(window, name) as { prototype: object } | undefined)?.prototype;
  for (const name of ['getCurrentPosition', 'watchPosition'])
    watch(prototypeOf('Geolocation'), name, () => void asked.add('geolocation'));
  for (const name of ['read', 'readText'])
    watch(prototypeOf('Clipboard'), name, () => void asked.add('clipboard-read'));
  watch(
    Reflect.get(window, 'Notification') as object | undefined,
    'requestPermission',
    () => void asked.add('notifications'),
  );
  watch(prototypeOf('MediaDevices'), 'getUserMedia', (_, [wanted]) => {
    const { video, audio } = Object(wanted) as MediaStreamConstraints;
    if (video) asked.add('camera');
    if (audio) asked.add('microphone');
  });
}

export function takeRefusals(): string {
  const names = [...asked].join();
  asked.clear();
  return names;
}
