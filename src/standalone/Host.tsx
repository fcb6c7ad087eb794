import * as React from 'react';
import type { LoadedExtension } from './load-plugin';
import { Masthead, type Sample } from './Masthead';
import { HOME, objectAt, useLocation } from './routing';
import { t } from './translations';

function Route({ extensions, pathname }: { extensions: LoadedExtension[]; pathname: string }) {
  const page = extensions.find(({ properties }) => properties.path === pathname);
  if (page) return <page.View />;

  const object = objectAt(pathname);
  const tab = object && extensions.find(({ properties }) => properties.page && properties.model?.kind === object.kind);
  if (!object || !tab) {
    return (
      <div className="host-notice">
        <h1>{t('This page exists only in a console')}</h1>
      </div>
    );
  }
  return (
    <>
      <div className="host-details">
        <p translate="no">{object.kind}</p>
        <h1 translate="no">{object.name}</h1>
        <span className="host-details__tab">{t('Upgrade readiness')}</span>
      </div>
      <tab.View key={pathname} obj={{ kind: object.kind, metadata: { name: object.name } }} />
    </>
  );
}

export function Host({ extensions, samples }: { extensions: LoadedExtension[]; samples: Sample[] }) {
  const { pathname, searchParams } = useLocation();
  const main = React.useRef<HTMLElement>(null);
  React.useLayoutEffect(() => {
    if (pathname === '/') history.replaceState(null, '', HOME + location.search);
    main.current?.scrollTo(0, 0);
  }, [pathname]);
  return (
    <>
      <Masthead samples={samples} sample={searchParams.get('sample')} />
      <main className="host-main" ref={main}>
        <React.Suspense fallback={null}>
          <Route extensions={extensions} pathname={pathname === '/' ? HOME : pathname} />
        </React.Suspense>
      </main>
    </>
  );
}
