import * as React from 'react';
import * as reactI18next from 'react-i18next';
import * as sdk from './sdk';

export const PLUGIN = 'upgrade-readiness';
export const PLUGIN_URL = `/api/plugins/${PLUGIN}/`;

export type View = React.ComponentType<{ obj?: { kind: string; metadata: { name: string } } }>;

interface Extension {
  type: string;
  properties: {
    path?: string;
    model?: { kind: string };
    page?: { name: string; href: string };
    component?: { $codeRef: string };
  };
}

export type LoadedExtension = Extension & { View: View };

interface Manifest {
  baseURL: string;
  loadScripts: string[];
  extensions: Extension[];
}

interface Container {
  init(shared: unknown): unknown;
  get(module: string): Promise<() => Record<string, View>>;
}

const SHARED = {
  react: React,
  'react-i18next': reactI18next,
  'react-redux': { useStore: sdk.useStore },
  '@openshift-console/dynamic-plugin-sdk': { consoleFetch: sdk.consoleFetch },
};

const shareScope = () =>
  Object.fromEntries(
    Object.entries(SHARED).map(([name, module]) => [name, { '*': { get: async () => () => module, loaded: true } }]),
  );

const loadContainer = ({ baseURL, loadScripts }: Manifest) =>
  new Promise<Container>((resolve, reject) => {
    Object.assign(window, { __load_plugin_entry__: (_name: string, container: Container) => resolve(container) });
    for (const file of loadScripts) {
      const script = document.createElement('script');
      script.src = baseURL + file;
      script.onerror = () => reject(new Error(script.src));
      document.head.append(script);
    }
  });

const lazyView = (container: Container, codeRef: string): View =>
  React.lazy(async () => {
    const [module = '', name = 'default'] = codeRef.split('.');
    const view = (await container.get(module))()[name];
    if (!view) throw new Error(`${codeRef} is not exported`);
    return { default: view };
  });

/** Loads the built plugin the way a console does, and returns its extensions that have something to show. */
export async function loadPlugin(): Promise<LoadedExtension[]> {
  const manifest: Manifest = await (await sdk.consoleFetch(`${PLUGIN_URL}plugin-manifest.json`)).json();
  const container = await loadContainer(manifest);
  await container.init(shareScope());
  return manifest.extensions.flatMap((extension) => {
    const codeRef = extension.properties.component?.$codeRef;
    return codeRef ? [{ ...extension, View: lazyView(container, codeRef) }] : [];
  });
}
