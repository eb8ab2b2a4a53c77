/* A suite's results as JUnit XML: a <testsuite> for each file. A file or a game that does not load
   is a <testcase> with an <error>. */
#pragma once
#include "tools/runner/suite.h"

void junit_write(const Suite *suite, FILE *stream);
