import * as React from 'react';
import { go, homeUrl } from './routing';
import { t } from './translations';

export interface Sample {
  id: string;
  title: string;
}

const THEME_KEY = 'upgrade-readiness/theme';

const startsDark = () => {
  const chosen = localStorage.getItem(THEME_KEY);
  return chosen ? chosen === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
};

function ThemeSwitch() {
  const [dark, setDark] = React.useState(startsDark);
  React.useLayoutEffect(() => {
    document.documentElement.classList.toggle('pf-v6-theme-dark', dark);
  }, [dark]);
  const toggle = () => {
    localStorage.setItem(THEME_KEY, dark ? 'light' : 'dark');
    setDark(!dark);
  };
  return (
    <button type="button" data-test="theme-switch" onClick={toggle}>
      {dark ? t('Light theme') : t('Dark theme')}
    </button>
  );
}

export function Masthead({ samples, sample }: { samples: Sample[]; sample: string | null }) {
  const goHome = (event: React.MouseEvent) => {
    event.preventDefault();
    go(homeUrl());
  };
  return (
    <header className="host-masthead">
      <a href={homeUrl()} onClick={goHome} data-test="home" translate="no">
        upgrade-readiness
      </a>
      {samples.length > 0 && (
        <label>
          {t('Sample cluster')}
          <select
            data-test="sample-switcher"
            value={sample ?? samples[0]?.id}
            onChange={(event) => go(homeUrl({ sample: event.target.value }))}
          >
            {samples.map(({ id, title }) => (
              <option key={id} value={id}>
                {title}
              </option>
            ))}
          </select>
        </label>
      )}
      <ThemeSwitch />
    </header>
  );
}
