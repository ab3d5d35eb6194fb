/* A stand-in for Extrae's libmpitrace.so, built without the embedded merger. It follows Extrae in
 * three points. It starts in every process that loads it, unless
 * EXTRAE_SKIP_AUTO_LIBRARY_INITIALIZE is set; then only MPI_Init starts it. Each process that it
 * traced writes the run's .mpits as it ends, so the last one wins. And it writes no .prv. */
#define _GNU_SOURCE
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool tracing;

int MPI_Init(void) {
  tracing = true;
  return 0;
}

__attribute__((constructor)) static void start(void) {
  tracing = getenv("EXTRAE_SKIP_AUTO_LIBRARY_INITIALIZE") == NULL;
}

/* The .mpits names the traced program and its configuration, for the stand-in of mpi2prv. */
__attribute__((destructor)) static void finish(void) {
  const char *configuration = getenv("EXTRAE_CONFIG_FILE");
  const char *rank = getenv("SLURM_PROCID");
  if (!tracing || configuration == NULL || rank == NULL || strcmp(rank, "0") != 0) return;
  const char *run = basename(configuration);
  char name[64];
  snprintf(name, sizeof name, "%.*s.mpits", (int)strcspn(run, "."), run);
  FILE *mpits = fopen(name, "w");
  if (mpits == NULL) abort();
  fprintf(mpits, "%s %s\n", program_invocation_short_name, configuration);
  fclose(mpits);
}
