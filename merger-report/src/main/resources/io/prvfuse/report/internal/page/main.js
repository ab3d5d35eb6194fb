showVerdict();
showRuns();
showPlaces(new TimelineView());
showCounters();
showRegions();
showNodes();
