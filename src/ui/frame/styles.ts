import '@patternfly/patternfly/base/patternfly-variables.css';
import '@patternfly/patternfly/base/patternfly-common.css';
import './base.css';
import '../shared/shared.css';
import './frame.css';
