/* `riposte test --show`: the chosen tests, one at a time, as the game of a session. Each is played
   to its end at once, so that its verdict and its whole length are known before it is watched. */
#pragma once
#include "tools/live/marks.h"
#include "tools/runner/suite.h"
#include "tools/session/session.h"
#include "view/view.h"

typedef struct TestShow TestShow;

/* NULL, with the reasons printed, if the game does not load or no test is chosen. */
TestShow *test_show_create(SuiteSetup setup);

/* Prints the totals of the tests that were shown, and releases it. Whether all of them passed. */
bool test_show_finish(TestShow *show);

/* For a session that is to play the present test. `log` takes what it prints. */
const SessionDriver *test_show_driver(TestShow *show, void (*log)(void *context, const char *line),
                                      void *context);

/* Makes the next test the present one, or the one before. False if there is none. */
bool test_show_move(TestShow *show, int direction);

/* The rest needs the session to have a game. */

/* Plays from the present to the test's end, unseen, and prints the verdict. */
void test_show_run_out(TestShow *show, Session *session, Marks *marks);

const char *test_show_title(const TestShow *show);

/* With no text if it passes. */
ShownProblem test_show_failure(const TestShow *show);

/* The tick at which a recorded test first differs, or -1. */
int64_t test_show_difference_tick(const TestShow *show);

/* What the test chose with t:view, with some actor to follow if it chose none. */
Viewer test_show_viewer(const TestShow *show);

/* Gives the view the tick that has been done, and the effects that the test's runner has seen. */
void test_show_present(TestShow *show, View *view, bool debugs);

/* Where that actor went before the latest save, from tick 0; or NULL. */
const Path *test_show_ghost(const TestShow *show);
