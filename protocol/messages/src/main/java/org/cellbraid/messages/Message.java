package org.cellbraid.messages;

/** Marks what may cross the network or enter the journal, and so is serialised with Jackson. */
public interface Message {}
