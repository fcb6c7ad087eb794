import '../frame/styles';
import * as React from 'react';
import { Table } from '@patternfly/react-table';
import { Command } from '../shared/Command';
export const ReadinessPage = () => (
  <div className="ur-scope">
    <Command command="oc get nodes" />
    <Table />
  </div>
);
