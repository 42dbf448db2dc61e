def A { code c = [{ never ends; }
