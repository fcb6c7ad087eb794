import webpack from 'webpack';
import configurations from '../webpack.config';

const compiler = webpack(configurations);

compiler.run((error, stats) => {
  const failed = Boolean(error) || stats?.hasErrors();
  if (failed || stats?.hasWarnings()) console.error(error ?? stats?.toString('errors-warnings'));
  // Closing is what writes the cache.
  compiler.close(() => (process.exitCode = failed ? 1 : 0));
});
