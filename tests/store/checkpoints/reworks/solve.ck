xword-cp checkpoint 1 121174c1741d7dc82fb26e648485d32f
{"of":{"job":"solve txt","words":"0f0ff099101fe9b5f3bbee2dae2f3558","grid":"b74abeefc01ec8edd3998fe3a6a20ebc","rules":"55bb9b50d070770aff9df9979502ecaa","seed":"0"},"paths":[],"fills":3,"covered":1.0,"diving":true,"latest":["bat win bow ten","hat win how ten","mat win mow ten"],"earlier":"","written":1}
