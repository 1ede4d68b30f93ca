//! Test results as JUnit XML, which CI systems display.

use anstream::StripStream;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use turnwright::{Diagnostic, Diagnostics};

use super::{Case, Suite, report};

pub fn xml(suites: &[Suite]) -> anyhow::Result<String> {
    let mut report = Report::new("turnwright");
    for suite in suites {
        let mut results = TestSuite::new(&suite.name);
        if let Some(first) = suite.broken.first() {
            let details = Diagnostics(suite.broken.clone()).to_string();
            results.add_test_case(TestCase::new("the pack loads", failed(NonSuccessKind::Error, first, details)));
        }
        for case in &suite.cases {
            results.add_test_case(test_case(case)?);
        }
        report.add_test_suite(results);
    }
    // XML has no way to write these two, and the library leaves them in.
    Ok(report.to_string()?.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"))
}

fn test_case(case: &Case) -> anyhow::Result<TestCase> {
    let mut status = TestCaseStatus::success();
    if let Some(first) = case.report.failures.first() {
        let mut details = StripStream::new(Vec::new());
        report::failure(&mut details, case)?;
        status = failed(NonSuccessKind::Failure, first, String::from_utf8(details.into_inner())?);
    }
    let mut result = TestCase::new(case.scenario.name(), status);
    result.set_classname(&case.scenario.span().file.path).set_time(case.time);
    Ok(result)
}

fn failed(kind: NonSuccessKind, first: &Diagnostic, details: String) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(kind);
    status.set_type(first.code()).set_message(first.message()).set_description(details);
    status
}
