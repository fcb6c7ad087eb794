import '@patternfly/patternfly/base/patternfly-variables.css';
import './fonts.css';
import './host.css';
import * as React from 'react';
import { render } from 'react-dom';
import { Host } from './Host';
import { loadPlugin, PLUGIN_URL } from './load-plugin';
import type { Sample } from './Masthead';
import { consoleFetch } from './sdk';
import { loadTranslations, t } from './translations';

const loadSamples = async (): Promise<Sample[]> =>
  (await (await consoleFetch(`${PLUGIN_URL}settings.json`)).json()).samples ?? [];

async function start(): Promise<React.ReactElement> {
  Object.assign(window, { SERVER_FLAGS: { basePath: '/', standalone: true } });
  await loadTranslations();
  try {
    const [extensions, samples] = await Promise.all([loadPlugin(), loadSamples()]);
    return <Host extensions={extensions} samples={samples} />;
  } catch (error) {
    return (
      <main className="host-notice" role="alert">
        <h1>{t('The page could not be loaded')}</h1>
        <p>{t('Check that the server is still running, and open the address that it printed.')}</p>
        <pre>{String(error)}</pre>
      </main>
    );
  }
}

void start().then((page) => render(page, document.getElementById('app')));
