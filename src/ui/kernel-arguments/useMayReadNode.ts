import * as React from 'react';
import { MCO_NAMESPACE } from '../../cluster/nodes';
import { sendOnce } from '../../console/send-once';
import { isAllowed } from '../../plans/apply';
import { useReadiness } from '../frame/readiness';

/** Whether the user may read a node's journal or run a command in its daemon pod; undefined until that is known. */
export function useMayReadNode(name: string): boolean | undefined {
  const { api } = useReadiness();
  const [allowed, setAllowed] = React.useState<boolean>();
  React.useEffect(() => {
    // The review would speak of the signed-in user, not of the one impersonated. The read itself then tells.
    if (!api || api.impersonating) return setAllowed(api !== undefined);
    let current = true;
    const ways = [
      { resource: 'nodes', subresource: 'proxy', verb: 'get', name },
      { resource: 'pods', subresource: 'exec', verb: 'create', namespace: MCO_NAMESPACE },
    ];
    void Promise.all(ways.map((way) => isAllowed(sendOnce, way))).then((answers) => current && setAllowed(answers.includes(true)));
    return () => void (current = false);
  }, [api, name]);
  return allowed;
}
