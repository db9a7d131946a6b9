xword-cp checkpoint 1 0299d46dd0486485b384c6be9bf602b4
{"of":{"job":"count","words":"0f0ff099101fe9b5f3bbee2dae2f3558","grid":"ea3b57d15bc1f40d7ee2a4489f44f468","rules":"55bb9b50d070770aff9df9979502ecaa","seed":"0"},"paths":[],"fills":6,"covered":0.9999999999999999,"diving":false,"latest":[],"earlier":"","written":0}
