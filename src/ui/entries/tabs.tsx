export { ReadinessPage as NodeTab, ReadinessPage as PoolTab } from './pages';
