import { writeFileSync } from 'node:fs';

const testsOf = (suite) => (suite ? [...suite.tests, ...suite.suites.flatMap(testsOf)] : []);

/** A @web/test-runner reporter that writes `{ passed, failed }` to a file. */
export function browserTally(file) {
  return {
    onTestRunFinished({ sessions }) {
      const tally = { passed: 0, failed: 0 };
      for (const session of sessions) {
        const tests = testsOf(session.testResults).filter((test) => !test.skipped);
        const failed = tests.filter((test) => !test.passed).length;
        tally.passed += tests.length - failed;
        // A file that does not load, or whose hook throws, fails with no failed test.
        tally.failed += failed || (session.passed ? 0 : 1);
      }
      writeFileSync(file, JSON.stringify(tally));
    },
  };
}
