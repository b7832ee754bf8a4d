"""Help inside the application: the documents, and the pages made from declarations."""
