import type { Verdict } from '../../report/report';
import type { Tone } from '../shared/Status';
import type { Readiness } from './readiness';

/** `checking` is not a verdict of the report: it is `incomplete` while there is still hope of more. */
export function verdictLook({ report, t }: Pick<Readiness, 'report' | 't'>): {
  state: Verdict | 'checking';
  tone: Tone;
  word: string;
} {
  const { verdict, checks } = report;
  if (verdict === 'blocked') return { state: verdict, tone: 'danger', word: t('Blocked') };
  if (checks.some(({ pending }) => pending)) return { state: 'checking', tone: 'progress', word: t('Checking') };
  if (verdict === 'incomplete') return { state: verdict, tone: 'unknown', word: t('Incomplete') };
  if (verdict === 'warnings') return { state: verdict, tone: 'warning', word: t('Ready with warnings') };
  return { state: verdict, tone: 'success', word: t('Ready') };
}
