/* Tells whether a sound file is whole. The mixer would play what it can of one and say nothing. */
#pragma once
#include "base/sources/sources.h"

/* What is wrong with a WAV or Ogg file, such as "it is cut short"; or NULL. */
const char *sound_file_fault(const Source *file);
