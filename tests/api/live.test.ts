import { describeChecking } from './live/checking';
import { describeFaults } from './live/faults';
import { describeReading } from './live/reading';
import { setUpRig } from './live/rig';

// One file, so that one API server serves them all.
const rig = setUpRig();

describeReading(rig);
describeChecking(rig);
describeFaults(rig);
