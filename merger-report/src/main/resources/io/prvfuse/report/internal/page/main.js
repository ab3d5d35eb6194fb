showVerdict();
showRuns();
showEfficiency();
showPlaces(new TimelineView());
showCounters();
showRegions();
showNodes();
