showVerdict();
showRuns();
showExpectedErrors();
showEfficiency();
showPlaces(new TimelineView());
showCounters();
showRegions();
showNodes();
