import i18next, { type PostProcessorModule } from 'i18next';
import { initReactI18next } from 'react-i18next';
import { PLUGIN } from './load-plugin';

const NAMESPACE = `plugin__${PLUGIN}`;

const ACCENTED: Record<string, string> = { a: 'á', e: 'é', i: 'í', o: 'ó', u: 'ú' };

const pseudo: PostProcessorModule = {
  type: 'postProcessor',
  name: 'pseudo',
  process: (text) => `[${text.replace(/\{\{.*?\}\}|[aeiou]/g, (match) => ACCENTED[match] ?? match)}]`,
};

const fetchEnglish = async () => {
  const response = await fetch(`/locales/resource.json?lng=en&ns=${NAMESPACE}`);
  return response.ok ? response.json() : {};
};

/** Sets i18next up as a console does, its `?pseudolocalization=true` included. */
export async function loadTranslations(): Promise<void> {
  const isPseudo = new URLSearchParams(location.search).get('pseudolocalization') === 'true';
  await i18next
    .use(pseudo)
    .use(initReactI18next)
    .init({
      lng: 'en',
      fallbackLng: 'en',
      resources: { en: { [NAMESPACE]: await fetchEnglish().catch(() => ({})) } },
      defaultNS: NAMESPACE,
      nsSeparator: '~',
      keySeparator: false,
      postProcess: isPseudo ? ['pseudo'] : [],
      interpolation: { escapeValue: false },
    });
}

export const t = (key: string): string => i18next.t(key);
