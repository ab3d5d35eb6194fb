package io.prvfuse.analysis.internal.plan;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.internal.TextFiles;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.w3c.dom.ls.DOMImplementationLS;
import org.w3c.dom.ls.LSSerializer;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads, edits and writes XML so that its comments and indentation survive. */
public final class XmlDocument {
  private XmlDocument() {}

  /** Refuses a DOCTYPE, so that no entity can reach for another file or blow up. */
  public static Document parse(String text, Path file) {
    // Editors put a byte-order mark or blank lines before the declaration, where XML allows none.
    String whole = TextFiles.withoutMark(text);
    String body = whole.stripLeading();
    long skipped =
        whole.chars().limit(whole.length() - body.length()).filter(c -> c == '\n').count();
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      factory.setAttribute("http://apache.org/xml/properties/locale", Locale.ROOT);
      factory.setAttribute("jdk.xml.maxElementDepth", "100");
      DocumentBuilder builder = factory.newDocumentBuilder();
      builder.setErrorHandler(new DefaultHandler());
      return builder.parse(new InputSource(new StringReader(body)));
    } catch (SAXParseException e) {
      String cause = String.valueOf(e.getMessage());
      throw new PrvfuseException(
          file,
          skipped + Math.max(1, e.getLineNumber()),
          cause.startsWith("DOCTYPE") ? "a DOCTYPE is not allowed." : "this is not XML: " + cause,
          "Give an extrae.xml that Extrae accepts, with no DOCTYPE.");
    } catch (ParserConfigurationException | SAXException | IOException e) {
      throw new IllegalStateException(e);
    }
  }

  public static String write(Document document) {
    LSSerializer serializer =
        ((DOMImplementationLS) document.getImplementation()).createLSSerializer();
    serializer.getDomConfig().setParameter("xml-declaration", false);
    serializer.setNewLine("\n");
    StringBuilder text = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    for (Node node : nodes(document.getChildNodes())) {
      text.append(serializer.writeToString(node)).append('\n');
    }
    return text.toString();
  }

  public static List<Element> children(Element parent) {
    return nodes(parent.getChildNodes()).stream()
        .filter(Element.class::isInstance)
        .map(Element.class::cast)
        .toList();
  }

  /** Extrae ignores the case of tags. */
  public static List<Element> children(Element parent, String tag) {
    return children(parent).stream().filter(e -> e.getTagName().equalsIgnoreCase(tag)).toList();
  }

  /** The children with a tag, of which one is made if there is none. */
  public static List<Element> ensure(Element parent, String tag) {
    List<Element> children = children(parent, tag);
    return children.isEmpty() ? List.of(append(parent, tag)) : children;
  }

  static Element append(Element parent, String tag) {
    Document document = parent.getOwnerDocument();
    Node closing = parent.getLastChild();
    if (closing == null || !isBlank(closing)) {
      closing = parent.appendChild(document.createTextNode(indentation(parent)));
    }
    Element child = document.createElement(tag);
    parent.insertBefore(document.createTextNode(indentation(parent) + "  "), closing);
    parent.insertBefore(child, closing);
    return child;
  }

  /** Removes an element and its line, but not the comments in it. */
  public static void remove(Element element) {
    Node before = element.getPreviousSibling();
    if (!hoistComments(element) && before != null && isBlank(before)) {
      element.getParentNode().removeChild(before);
    }
    element.getParentNode().removeChild(element);
  }

  /** Replaces what an element holds. Its comments move before it. */
  public static void setText(Element element, String text) {
    hoistComments(element);
    element.setTextContent(text);
  }

  private static boolean hoistComments(Element element) {
    List<Node> comments =
        descendants(element).filter(node -> node.getNodeType() == Node.COMMENT_NODE).toList();
    comments.forEach(comment -> element.getParentNode().insertBefore(comment, element));
    return !comments.isEmpty();
  }

  private static Stream<Node> descendants(Node node) {
    return nodes(node.getChildNodes()).stream()
        .flatMap(child -> Stream.concat(Stream.of(child), descendants(child)));
  }

  private static String indentation(Element element) {
    Node before = element.getPreviousSibling();
    String blank = before != null && isBlank(before) ? before.getNodeValue() : "";
    return "\n" + blank.substring(blank.lastIndexOf('\n') + 1);
  }

  private static boolean isBlank(Node node) {
    return node.getNodeType() == Node.TEXT_NODE && node.getNodeValue().isBlank();
  }

  private static List<Node> nodes(NodeList list) {
    return IntStream.range(0, list.getLength()).mapToObj(list::item).toList();
  }
}
