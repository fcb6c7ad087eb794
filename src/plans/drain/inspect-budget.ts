import { guardsData } from '../../cluster/budgets';
import { MCO_NAMESPACE } from '../../cluster/nodes';
import { selectorText } from '../../cluster/selector';
import { oc } from '../actions';
import { definePlan, type Step } from '../plan';
import { budgetNamed, type BudgetParams } from './budget-steps';

export const inspectBudget = definePlan<BudgetParams>('drain/inspect-budget', (context, params) => {
  const { t, platform } = context;
  const budget = budgetNamed(context, params);
  if (!budget) return undefined;
  const { namespace } = budget.ref;
  const selector = selectorText(budget.object.spec?.selector ?? {});
  const drainLog: Step = {
    id: 'drain-log',
    title: t('Read the log of the controller that drains'),
    why: t('The node names neither pod nor budget. This log names both.'),
    action: oc(
      'logs',
      '-n',
      MCO_NAMESPACE,
      '-l',
      'k8s-app=machine-config-controller',
      '-c',
      'machine-config-controller',
      '--tail=100',
    ),
    verify: { text: t('While a drain is held, lines with "error when evicting" repeat every few seconds.') },
  };
  return {
    title: t('Look into budget {{name}}', { name: budget.name }),
    summary: guardsData(budget.object)
      ? t(
          'This budget protects a quorum or stored data. Do not delete it or drain around it: bring its pods back to health.',
        )
      : t('Gathers what the owners of the application need in order to decide. It changes nothing.'),
    risk: 'low',
    origin: 'documentation',
    purpose: 'evidence',
    steps: [
      {
        id: 'budgets',
        title: t('Show the budgets of namespace {{namespace}}', { namespace }),
        why: t('Each pod may match one selector at most, and its budget must have a pod to spare.'),
        action: oc('describe', 'pdb', '-n', namespace),
        verify: { text: t('Compare Selector, Desired and Current.') },
      },
      {
        id: 'pods',
        title: t('List the pods that the budget selects'),
        why: t('A pod that is Pending or not Ready counts against it, and so do several on one node that cannot move.'),
        action: oc('get', 'pods', '-n', namespace, ...(selector ? [`--selector=${selector}`] : []), '-o', 'wide'),
        verify: { text: t('Look at READY, STATUS and NODE.') },
      },
      ...(platform === 'openshift' ? [drainLog] : []),
    ],
  };
});
