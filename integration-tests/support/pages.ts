export const PAGE = '/upgrade-readiness';

export const tab = (id: string) => `${PAGE}?tab=${id}`;

export const nodeTab = (name: string) => `/k8s/cluster/nodes/${name}/upgrade-readiness`;

export const poolTab = (name: string) =>
  `/k8s/cluster/machineconfiguration.openshift.io~v1~MachineConfigPool/${name}/upgrade-readiness`;

export const inConsole = Boolean(Cypress.env('inConsole'));

/** For what needs sample data as such, or our own host: playing a step, the sample switcher. */
export const itStandalone = inConsole ? it.skip : it;
